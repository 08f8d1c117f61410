//go:build !js && !windows

package platform

import (
	"cmp"
	"os"
	"os/exec"
	"runtime"
)

// Locale returns the system's language, such as "zh_CN.UTF-8", or "".
func Locale() string {
	locale := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	if locale == "" && runtime.GOOS == "darwin" { // the Finder sets none of them
		out, _ := exec.Command("defaults", "read", "-g", "AppleLocale").Output()
		return string(out)
	}
	return locale
}
