package solve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/gridworld/gridworld/internal/guard"
)

// A Result is what a search found.
type Result struct {
	Actions []string // the fewest that win, or with an error those that made the game fail
	States  int      // that were seen, even if the search failed

	StepsByItself bool // as given or guessed
}

// The ways in which a search of a sound game ends without a solution.
var (
	ErrNoSolution = errors.New("there is no solution")
	ErrLimit      = errors.New("the search reached its limit")
)

// Solve searches a game breadth first. It fails with [ErrNoSolution] only if it has seen every
// state, and with [ErrLimit] if its memory ran out first. If an action fails, panics or hangs,
// the error and the result give the keys that lead to it. Answers are checked in fresh scenes,
// which finds state that the game's Keep is missing.
func Solve(ctx context.Context, game Game) (Result, error) {
	game.MaxBytes = cmp.Or(game.MaxBytes, DefaultMaxBytes)
	s := &search{Game: game, ctx: ctx}
	var actions []string
	call := guard.Start(func() (err error) {
		s.mu.Lock()
		defer s.mu.Unlock()
		actions, err = s.run()
		return err
	})
	err := s.watch(call)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == ErrNoSolution {
		err = fmt.Errorf("%w: none of the %d states that the keys can reach is won", err, len(s.nodes))
	}
	if err != nil {
		keys, err := s.explain(err)
		return Result{Actions: keys, States: len(s.nodes)}, err
	}
	return Result{actions, len(s.nodes), s.StepsByItself}, nil
}

// watch waits for the search. It leaves the search behind if the game's code is stuck.
func (s *search) watch(call *guard.Call) error {
	ticker := time.NewTicker(100 * time.Millisecond)
	defer ticker.Stop()
	for lastCall, since, stacks := -1, time.Now(), guard.StackBytes(); ; {
		select {
		case <-call.Done():
			return call.Wait()
		case <-ticker.C:
		}
		s.mu.Lock()
		if s.calls != lastCall || !s.isInGame {
			lastCall, since = s.calls, time.Now()
		}
		var err error
		const deepStack = 64 << 20 // far below the size at which Go ends the program
		switch stuck := time.Since(since); {
		case s.isInGame && guard.StackBytes() > stacks+deepStack && call.Recursion() != "":
			err = fmt.Errorf("calls itself without end:\n%s", call.Recursion())
		case s.Timeout > 0 && stuck > s.Timeout:
			err = fmt.Errorf("did not return within %v. Look for a loop that never ends, near:\n%s", s.Timeout, call.Stack())
		case stuck > time.Second:
			err = s.ctx.Err()
		}
		s.isAbandoned = err != nil
		s.mu.Unlock()
		if err != nil {
			return err
		}
	}
}

// explain returns the keys that led to an error in the game's own code, and adds them to it.
func (s *search) explain(err error) (keys []string, _ error) {
	if !s.isInGame || errors.Is(err, s.ctx.Err()) {
		return nil, err
	}
	where := "at its start"
	if keys = s.playing(); len(keys) > 0 {
		where = "after the keys " + strings.Join(keys, " ")
	}
	if _, isFailure := err.(failure); isFailure {
		return keys, fmt.Errorf("%s, the game failed: %w", where, err)
	}
	return keys, fmt.Errorf("%s, the game %w", where, err)
}

// A failure is an error that the game returned.
type failure struct{ error }

func (f failure) Unwrap() error { return f.error }

// errMissingState reports keys that do not always lead to the same state.
func errMissingState(keys []string) error {
	err := errors.New("the same keys do not always lead to the same state, so the game has state that Keep is missing.\n" +
		"Give w.Keep a pointer to every variable that the keys or hooks change, as in w.Keep(&hasKey), take all randomness from w.Rand(), " +
		"and tag a field `gridworld:\"score\"` only if no rule reads it")
	if len(keys) > 0 {
		return fmt.Errorf("%w.\nThese keys show it: %s", err, strings.Join(keys, " "))
	}
	return err
}
