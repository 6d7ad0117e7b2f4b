package view

import (
	"os"
	"os/exec"
	"runtime"
)

// openBrowser tries to show a page. Failing is fine: the address was printed.
func openBrowser(url string) {
	switch {
	case runtime.GOOS == "darwin":
		exec.Command("open", url).Run()
	case runtime.GOOS == "windows":
		exec.Command("rundll32", "url.dll,FileProtocolHandler", url).Run()
	case os.Getenv("DISPLAY") != "" || os.Getenv("WAYLAND_DISPLAY") != "":
		exec.Command("xdg-open", url).Run()
	}
}
