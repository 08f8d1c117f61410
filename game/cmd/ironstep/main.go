// Command ironstep is the game's client, for the desktop and for the browser.
package main

// version is set by the build.
var version = "dev"
