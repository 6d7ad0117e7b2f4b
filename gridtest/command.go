package gridtest

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gridworld/gridworld/internal/failure"
	"github.com/gridworld/gridworld/internal/hosting"
	"github.com/gridworld/gridworld/internal/params"
)

// isHandout reports whether the tests are in a folder from gridworld pack, which always
// has the library in it. Its reader is a student, who may not have the gridworld command.
func isHandout() bool {
	_, err := os.Stat("vendor/modules.txt")
	return err == nil
}

// viewCommand stores a failure, with the text of its board if it has one. It returns a
// command that opens the failure in the test's program.
func viewCommand(f failure.Failure, board string) (command string, err error) {
	if board != "" {
		if f.Board, err = store(board, ".txt"); err != nil {
			return "", err
		}
	}
	text, _ := json.Marshal(f)
	path, err := store(string(text), ".json")

	dir := programDir()
	switch {
	case !isHandout():
		return fmt.Sprintf("gridworld dev %s --failure %s", params.ShellWord(dir), params.ShellWord(path)), err
	case runtime.GOOS == "windows": // this works in PowerShell too, and leaves no variable set
		return fmt.Sprintf(`cmd /c "set %s=%s&& cd /d %s&& go run ."`, hosting.FailureVar, path, dir), err
	}
	return fmt.Sprintf("%s=%s go -C %s run .", hosting.FailureVar, params.ShellWord(path), params.ShellWord(dir)), err
}

// mazeCommand stores a maze file, and returns a command that gives it to the test's program.
func mazeCommand(maze string) (command string, err error) {
	path, err := store(maze, ".txt")
	return fmt.Sprintf("go -C %s run . %s", params.ShellWord(programDir()), params.ShellWord(path)), err
}

// programDir returns the test's folder in full, because go test may have been run from another.
func programDir() string {
	dir, _ := os.Getwd()
	return cmp.Or(dir, ".")
}

// store writes a file to the user's cache, where it outlives the test, and returns its path.
func store(content, extension string) (string, error) {
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256([]byte(content))
	path := filepath.Join(cache, "gridworld", "failures", fmt.Sprintf("%x%s", sum[:5], extension))
	return path, writeFile(path, content)
}
