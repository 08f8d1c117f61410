// Ironstep-server serves the game's page.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"

	"ironstep/web"
)

func main() {
	listen := flag.String("listen", "127.0.0.1:8080", "the `address` to serve on")
	flag.String("data", "", "the `folder` for records")
	flag.Parse()
	site, err := web.Embedded()
	if err != nil {
		log.Fatal(err)
	}
	listener, err := net.Listen("tcp", *listen)
	if err != nil {
		log.Fatal(err)
	}
	for _, path := range []string{"/{$}", "/r/{code}", "/w/{code}"} {
		http.HandleFunc(path, site.ServePage)
	}
	http.HandleFunc("/", site.ServeFile)
	fmt.Printf("Ironstep is at http://%s/\n", listener.Addr())
	log.Fatal(http.Serve(listener, nil))
}
