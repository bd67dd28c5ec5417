// Bench times ifthen beside other learners in one run, and prints the results as Markdown.
//
//	go run ./bench -tables DIR -learners ripper
//	go run ./bench -scale
//	go run ./bench -wide
//	go run ./bench -relational DIR
//	go run ./bench -large file,postgres,trino -tables DIR
//
// README.md in this folder says what is measured and where the tables come from.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

type options struct {
	wide                        wideOptions
	tables, peers, binary, work string
	relational, tpch            string
	learners, only, large       []string
	runs                        int
	limit                       time.Duration
	scale, alone                bool
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	if len(os.Args) > 1 && os.Args[1] == callArgument {
		if err := timeCall(context.Background(), os.Stdout, os.Args[2:]); err != nil {
			log.Fatal(err)
		}
		return
	}
	opts, err := parseFlags()
	if err != nil {
		log.Print(err)
		os.Exit(2)
	}
	// A peer has a process group of its own, which the terminal's signals do not reach.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	err = run(ctx, opts)
	stop()
	if err != nil {
		log.Fatal(err)
	}
}

func parseFlags() (options, error) {
	var o options
	flag.StringVar(&o.tables, "tables", "", "`folder` that holds the tables, at any depth")
	flag.StringVar(&o.relational, "relational", "", "measure the tasks of facts and related tables in this `folder`, with no peers")
	flag.StringVar(&o.peers, "peers", filepath.Join(".cache", "peers"), "`folder` of the peers, which are installed if absent")
	flag.StringVar(&o.binary, "binary", "", "the ifthen `program` to time (default: build one)")
	flag.StringVar(&o.work, "work", "", "`folder` in which to keep the split files and the models (default: a temporary one)")
	flag.IntVar(&o.runs, "runs", 5, "runs of ifthen, of which the median counts")
	flag.BoolVar(&o.alone, "alone", false, "run no peers")
	flag.DurationVar(&o.limit, "limit", 10*time.Minute, "stop a peer's fit after this long")
	flag.BoolVar(&o.scale, "scale", false, "time 100,000 against 1,000,000 planted rows, with no peers")
	flag.Func("large", "measure training by passes in these `places`, with commas: file, postgres, trino", func(places string) error {
		o.large = strings.Split(places, ",")
		return nil
	})
	flag.StringVar(&o.tpch, "tpch", thirtyMillion, "the TPC-H `schema` of -large trino")
	learners := flag.String("learners", "ripper", "ifthen's learners, with commas; only their rivals run")
	only := flag.String("only", "adult,bank,letter,flights,"+plantedName, "table `names`, with commas")
	o.wide.addFlags()
	flag.Parse()
	o.learners, o.only = strings.Split(*learners, ","), strings.Split(*only, ",")
	if o.alone {
		clear(rivals)
	}
	switch {
	case flag.NArg() > 0:
		return o, fmt.Errorf("unexpected argument %q; see -help", flag.Arg(0))
	case o.runs < 1 || o.limit <= 0:
		return o, errors.New("-runs and -limit must be above zero")
	}
	return o, nil
}

func run(ctx context.Context, opts options) (err error) {
	if opts.work == "" {
		if opts.work, err = os.MkdirTemp("", "ifthen-bench-"); err != nil {
			return err
		}
		defer os.RemoveAll(opts.work)
	} else if err := os.MkdirAll(opts.work, 0o755); err != nil {
		return err
	}
	if opts.binary == "" {
		if opts.binary, err = buildIfthen(ctx, opts.work); err != nil {
			return err
		}
	}
	subject := ifthen{opts.binary, opts.runs}
	if opts.relational != "" {
		return benchRelated(ctx, subject, opts)
	}
	if opts.large != nil {
		return benchLarge(ctx, subject, opts)
	}
	if opts.wide.on {
		return benchWide(ctx, os.Stdout, subject, opts)
	}
	if opts.scale {
		return scale(ctx, subject, opts)
	}
	return compare(ctx, subject, opts)
}
