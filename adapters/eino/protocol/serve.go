package protocol

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"
)

const version = 1

type command struct {
	Op        string
	Seq       int
	Thread    string
	Text      string
	Decisions []Decision
	Seconds   float64
	Setup
}

type reply map[string]any

// Serve answers the commands on stdin, each in a goroutine of its own, until there are no more.
func Serve(builders map[string]Builder) error {
	commands, replies := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	os.Stdout = os.Stderr // Whatever the framework prints is no reply.

	var writing sync.Mutex
	write := func(seq int, r reply) {
		r["seq"] = seq
		writing.Lock()
		defer writing.Unlock()
		if err := replies.Encode(r); err != nil {
			log.Fatal(err)
		}
	}

	var recipe Recipe
	var left leftovers
	for {
		var c command
		if err := commands.Decode(&c); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		switch c.Op {
		case "start":
			var err error
			if recipe, err = start(builders, c.Setup); err != nil {
				write(c.Seq, stopped(err))
			} else {
				write(c.Seq, reply{"type": "ready", "protocol": version, "versions": linked(c.Packages)})
			}
		case "wait":
			go func() {
				running := left.after(time.Duration(c.Seconds * float64(time.Second)))
				write(c.Seq, reply{"type": "finished", "busy": running != nil, "text": strings.Join(running, ", ")})
			}()
		default:
			go func(recipe Recipe) {
				var r reply
				left.during(c.Seq, func() { r = settled(dispatch(recipe, c)) })
				// A run's own goroutines end just after its last event.
				r["busy"] = left.after(5*recheck) != nil
				write(c.Seq, r)
			}(recipe)
		}
	}
}

func start(builders map[string]Builder, setup Setup) (Recipe, error) {
	if setup.Protocol != version {
		return nil, Refused(fmt.Sprintf("this adapter speaks version %d of the protocol", version))
	}
	build, known := builders[setup.Recipe]
	if !known {
		return nil, Refused("there is no recipe " + setup.Recipe)
	}
	return build(context.Background(), setup)
}

func dispatch(recipe Recipe, c command) (Outcome, error) {
	if recipe == nil {
		return Outcome{}, Refused(`the first command must be "start"`)
	}
	ctx := context.WithValue(context.Background(), threadKey{}, c.Thread)
	switch c.Op {
	case "send":
		return recipe.Send(ctx, c.Thread, c.Text)
	case "decide":
		return recipe.Decide(ctx, c.Thread, c.Decisions)
	case "pending":
		return recipe.Pending(ctx, c.Thread)
	case "continue":
		return recipe.Continue(ctx, c.Thread)
	case "cancel":
		return recipe.Cancel(ctx, c.Thread)
	}
	return Outcome{}, Refused("unknown command " + c.Op)
}

func settled(outcome Outcome, err error) reply {
	if err != nil {
		return stopped(err)
	}
	if len(outcome.Requests) > 0 {
		return reply{"type": "paused", "requests": outcome.Requests}
	}
	return reply{"type": "finished", "text": outcome.Text}
}

func stopped(err error) reply {
	if errors.As(err, new(Refused)) {
		return reply{"type": "refused", "text": err.Error()}
	}
	return reply{"type": "failed", "text": err.Error()}
}

// linked gives the release of each of these modules that is in this program.
func linked(modules []string) map[string]string {
	releases := map[string]string{}
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return releases
	}
	for _, module := range info.Deps {
		if !slices.Contains(modules, module.Path) {
			continue
		}
		release := module.Version
		if module.Replace != nil {
			release = module.Replace.Version // A checkout has none, and says "(devel)".
		}
		releases[module.Path] = strings.TrimPrefix(release, "v")
	}
	return releases
}
