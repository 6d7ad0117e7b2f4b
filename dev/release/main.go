// Release measures this checkout against the last release, and prints how many
// times as fast it is:
//
//	go -C dev run ./release [-run PATTERN] [-rounds N]
//
// It takes the release out of git's history, and builds one program, written for
// that release, against each library. A round runs both on one thread, turn
// about, and the figures are medians over rounds. It fails if the two disagree
// about a result. The rows for maps need ../shared/maps.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

func main() {
	log.SetFlags(0)
	pattern := flag.String("run", "", "measure only the rows whose names match this regular expression")
	rounds := flag.Int("rounds", 11, "how many times to run each side of a row")
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatalf("release: unexpected %q; choose rows with -run", flag.Arg(0))
	}
	if err := compare(os.Stdout, *pattern, *rounds); err != nil {
		log.Fatal("release: ", err)
	}
}

// compare prints a line for each row whose name matches the pattern.
func compare(out io.Writer, pattern string, rounds int) error {
	wanted, err := regexp.Compile(pattern)
	if err != nil {
		return err
	}
	if rounds < 1 {
		return errors.New("-rounds must be at least 1")
	}
	dir, err := os.MkdirTemp("", "release")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	r, err := newRace(dir)
	if err != nil {
		return err
	}
	all, err := r.rows()
	if err != nil {
		return err
	}
	rows := slices.DeleteFunc(slices.Clone(all), func(row string) bool { return !wanted.MatchString(row) })
	if len(rows) == 0 {
		return fmt.Errorf("no row matches %q; the rows are %s", pattern, strings.Join(all, ", "))
	}
	if _, err := os.Stat(r.maps); err != nil {
		fmt.Fprintf(out, "There are no rows for maps, as %s is missing.\n", filepath.Clean(r.maps))
	}
	fmt.Fprintf(out, "%-22s %10s %10s %7s %13s %11s %10s %7s\n", "", commit+" ms", "now ms", "faster", "middle half", commit+" KB", "now KB", "memory")
	for _, row := range rows {
		then, now, err := r.measure(row, rounds)
		if err != nil {
			return err
		}
		report(out, row, then, now)
	}
	return nil
}

// report prints a row. Each ratio is of two runs that met the same load.
func report(out io.Writer, row string, then, now samples) {
	var ratios []float64
	for i := range then.seconds {
		ratios = append(ratios, then.seconds[i]/now.seconds[i])
	}
	memory := "-"
	if median(then.bytes) >= 100 {
		memory = fmt.Sprintf("%.2f×", median(now.bytes)/median(then.bytes))
	}
	fmt.Fprintf(out, "%-22s %10.4f %10.4f %6.2f× %13s %11.0f %10.0f %7s\n", row,
		1e3*median(then.seconds), 1e3*median(now.seconds), median(ratios),
		fmt.Sprintf("%.2f to %.2f", quartile(ratios, 1), quartile(ratios, 3)),
		median(then.bytes)/1e3, median(now.bytes)/1e3, memory)
}

func quartile(values []float64, nth int) float64 {
	return slices.Sorted(slices.Values(values))[len(values)*nth/4]
}

func median(values []float64) float64 { return quartile(values, 2) }
