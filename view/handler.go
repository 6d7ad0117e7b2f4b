package view

import (
	"embed"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io/fs"
	"net/http"
	"strconv"
	"strings"

	"github.com/gridworld/gridworld/internal/sprite"
)

//go:embed page
var embedded embed.FS

// newHandler serves the page and its routes, which are private to the two.
func newHandler(e *engine) http.Handler {
	page, _ := fs.Sub(embedded, "page")
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".js") { // some systems register another type
			w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		}
		http.FileServerFS(page).ServeHTTP(w, r)
	})
	mux.HandleFunc("GET /api/state", e.serveState)
	mux.HandleFunc("POST /api/command", e.serveCommand)
	mux.HandleFunc("GET /api/board", e.serveBoard)
	mux.HandleFunc("GET /api/sprite", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		json.NewEncoder(w).Encode(struct {
			Outline float64      `json:"outline"`
			Parts   sprite.Shape `json:"parts"`
		}{sprite.Outline, sprite.Named(r.URL.Query().Get("name"))})
	})
	return guard(mux)
}

// serveState answers when there is something that the page has not seen. The
// page asks again once it has drawn that, so a slow page skips frames, and a
// stalled one costs nothing.
//
// The answer is the length of a JSON status, that status padded to four bytes,
// and the frame's data if the frame is new.
func (e *engine) serveState(w http.ResponseWriter, r *http.Request) {
	number := func(name string) uint64 {
		n, _ := strconv.ParseUint(r.URL.Query().Get(name), 10, 64)
		return n
	}
	s := e.await(r.Context(), number("version"), uint32(number("follow")))
	var data []byte
	if s.Frame != nil && s.Frame.Version != number("frame") {
		data = s.Frame.data
	} else {
		s.Frame = nil
	}
	head, err := json.Marshal(s)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	head = append(head, "   "[:-len(head)&3]...)
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Length", strconv.Itoa(4+len(head)+len(data)))
	w.Write(append(binary.LittleEndian.AppendUint32(nil, uint32(len(head))), head...))
	w.Write(data)
}

// serveCommand answers as soon as a command is accepted. Its effect shows in the state.
func (e *engine) serveCommand(w http.ResponseWriter, r *http.Request) {
	var c command
	err := json.NewDecoder(r.Body).Decode(&c)
	if err == nil {
		err = e.submit(c)
	}
	switch _, tooLarge := errors.AsType[*http.MaxBytesError](err); {
	case tooLarge:
		http.Error(w, err.Error(), http.StatusRequestEntityTooLarge)
	case errors.Is(err, errBusy):
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
	case err != nil:
		http.Error(w, err.Error(), http.StatusBadRequest)
	default:
		w.WriteHeader(http.StatusNoContent)
	}
}

func (e *engine) serveBoard(w http.ResponseWriter, r *http.Request) {
	text, err := e.boardFile(r.Context())
	if err != nil {
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Content-Disposition", `attachment; filename="board.txt"`)
	w.Write(text)
}
