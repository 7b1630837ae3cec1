package protocol

import (
	"context"
	"regexp"
	"runtime/pprof"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Go has no event for the end of a goroutine, so the list is read again. No verdict rests on this.
const recheck = time.Millisecond

// leftovers finds the goroutines that outlive the command that started them, by the profiler's
// label that each inherits. Go cannot list timers, so time.AfterFunc is not seen.
type leftovers struct {
	unanswered sync.Map // Its keys are the commands' labels.
}

// during runs a command, and labels every goroutine that it starts.
func (l *leftovers) during(seq int, command func()) {
	label := strconv.Itoa(seq)
	l.unanswered.Store(label, nil)
	defer l.unanswered.Delete(label)
	pprof.Do(context.Background(), pprof.Labels("command", label), func(context.Context) { command() })
}

// after gives what still runs once nothing does, or once the time is up.
func (l *leftovers) after(limit time.Duration) []string {
	deadline := time.Now().Add(limit)
	for {
		running := l.list()
		if len(running) == 0 || time.Now().After(deadline) {
			return running
		}
		time.Sleep(recheck)
	}
}

var (
	commandLabel = regexp.MustCompile(`(?m)^# labels: .*"command":"(\d+)"`)
	frame        = regexp.MustCompile(`(?m)^#\t0x\w+\t(\S+)\+0x`)
)

// list names each goroutine that is left by the function that it began in.
func (l *leftovers) list() (running []string) {
	var profile strings.Builder
	_ = pprof.Lookup("goroutine").WriteTo(&profile, 1) // Writing to a Builder cannot fail.
	for stack := range strings.SplitSeq(profile.String(), "\n\n") {
		label := commandLabel.FindStringSubmatch(stack)
		if label == nil {
			continue
		}
		name := "a goroutine"
		if frames := frame.FindAllStringSubmatch(stack, -1); frames != nil {
			name = frames[len(frames)-1][1]
		}
		// A connection that is kept alive is no work. A request on it has its caller's goroutine.
		keptAlive := strings.HasPrefix(name, "net/http.(*persistConn).")
		if _, serving := l.unanswered.Load(label[1]); !serving && !keptAlive {
			running = append(running, name)
		}
	}
	return running
}
