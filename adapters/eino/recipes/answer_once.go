package recipes

import (
	"context"
	"crypto/rand"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/schema"
)

// Answer is the human's answer.
type Answer struct {
	Granted bool
	Reason  *string
}

// AnswerOnceTool is the approvable tool of Eino's guide with three changes: only a yes runs the
// tool, a request takes one answer however often its checkpoint is resumed, and a call that has
// asked waits for its answer even if the rule has changed since. For that, wrap every tool.
//
// The runner needs a CheckPointStore, and each run adk.WithCheckPointID.
type AnswerOnceTool struct {
	tool.InvokableTool
	NeedsApproval func(arguments string) bool
	// Directory records which requests have been answered. All workers must share it.
	Directory string
}

// ticket is a request's saved state. An interrupt's id changes on every resume; Number does not.
type ticket struct {
	Number    string
	Arguments string
}

func init() {
	schema.Register[ticket]()
}

func (a AnswerOnceTool) InvokableRun(ctx context.Context, arguments string, opts ...tool.Option) (string, error) {
	asked, hasTicket, request := tool.GetInterruptState[ticket](ctx)
	if !asked && !a.NeedsApproval(arguments) {
		return a.InvokableTool.InvokableRun(ctx, arguments, opts...)
	}
	info, err := a.Info(ctx)
	if err != nil {
		return "", err
	}
	// A call that paused under another wrapper has no ticket either, and is asked about again.
	if !hasTicket {
		request = ticket{rand.Text(), arguments}
	}
	// A late answer resumes an old checkpoint, in which answered calls look open.
	record := filepath.Join(a.Directory, request.Number+".answered")
	if _, err := os.Stat(record); err == nil {
		return "", fmt.Errorf("this call of %s has been answered already", info.Name)
	}
	_, answered, answer := tool.GetResumeContext[*Answer](ctx)
	if !hasTicket || !answered {
		return "", tool.StatefulInterrupt(ctx, schema.FunctionCall{Name: info.Name, Arguments: request.Arguments}, request)
	}
	// Only one caller can make the folder, in any process. A unique key in a database does the same.
	if err := os.Mkdir(record, 0o700); err != nil {
		return "", fmt.Errorf("cannot record the answer to this call of %s: %w", info.Name, err)
	}
	if !answer.Granted {
		result := "The user rejected this call of " + info.Name + "."
		if answer.Reason != nil {
			result += " Reason: " + *answer.Reason
		}
		return result, nil
	}
	return a.InvokableTool.InvokableRun(ctx, request.Arguments, opts...)
}

// resuming has a *sync.Mutex for each checkpoint.
var resuming sync.Map

// ResumeWithAnswers goes on with a paused run, given an *Answer by each interrupt's id. It waits
// for this process's earlier resume of the checkpoint, which has yet to save what it does.
func ResumeWithAnswers(ctx context.Context, runner *adk.Runner, checkpoint string, answers map[string]any, opts ...adk.AgentRunOption) (*adk.AsyncIterator[*adk.AgentEvent], error) {
	entry, _ := resuming.LoadOrStore(checkpoint, new(sync.Mutex))
	turn := entry.(*sync.Mutex)
	turn.Lock()
	events, err := runner.ResumeWithParams(ctx, checkpoint, &adk.ResumeParams{Targets: answers}, opts...)
	if err != nil {
		turn.Unlock()
		return nil, err
	}
	relayed, relay := adk.NewAsyncIteratorPair[*adk.AgentEvent]()
	go func() {
		defer relay.Close()
		defer turn.Unlock()
		for event, more := events.Next(); more; event, more = events.Next() {
			relay.Send(event)
		}
	}()
	return relayed, nil
}
