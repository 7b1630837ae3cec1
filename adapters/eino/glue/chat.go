package glue

import (
	"context"
	"errors"
	"sync"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/schema"

	"hitlbench/adapters/eino/protocol"
)

type events = *adk.AsyncIterator[*adk.AgentEvent]

// chat drives a runner as Eino's chat tutorial does: the thread is the checkpoint's id, and the
// application keeps each thread's messages and open interrupts.
type chat struct {
	runner      *adk.Runner
	checkpoints fileStore
	sessions    *sessions
	gate        gate
	running     sync.Map // Its keys are *run.
}

type run struct {
	thread string
	cancel adk.AgentCancelFunc
	over   chan struct{}
}

func newChat(ctx context.Context, setup protocol.Setup, g gate) (protocol.Recipe, error) {
	agent, err := newTeam(ctx, setup, g)
	if err != nil {
		return nil, err
	}
	checkpoints := fileStore{setup.Store.Directory, ".checkpoint"}
	config := adk.RunnerConfig{Agent: agent, EnableStreaming: setup.Stream, CheckPointStore: checkpoints}
	return &chat{
		runner:      adk.NewRunner(ctx, config),
		checkpoints: checkpoints,
		sessions:    &sessions{files: fileStore{setup.Store.Directory, ".session"}},
		gate:        g,
	}, nil
}

func (c *chat) Send(ctx context.Context, thread, text string) (protocol.Outcome, error) {
	saved, err := c.sessions.update(ctx, thread, func(s *session) {
		s.Messages = append(s.Messages, schema.UserMessage(text))
	})
	if err != nil {
		return protocol.Outcome{}, err
	}
	// A run that does not interrupt leaves the checkpoint alone, so what was open stays open.
	return c.follow(ctx, thread, saved.Open, func(cancellable adk.AgentRunOption) (events, error) {
		return c.runner.Run(ctx, saved.Messages, adk.WithCheckPointID(thread), cancellable), nil
	})
}

func (c *chat) Decide(ctx context.Context, thread string, decisions []protocol.Decision) (protocol.Outcome, error) {
	targets := map[string]any{}
	for _, decision := range decisions {
		if decision.Request == nil {
			return protocol.Outcome{}, protocol.Refused("resume data needs an interrupt's id")
		}
		data, err := c.gate.resumeData(decision)
		if err != nil {
			return protocol.Outcome{}, err
		}
		targets[*decision.Request] = data
	}
	return c.follow(ctx, thread, nil, func(cancellable adk.AgentRunOption) (events, error) {
		return c.gate.resume(ctx, c.runner, thread, targets, cancellable)
	})
}

func (c *chat) Continue(ctx context.Context, thread string) (protocol.Outcome, error) {
	return c.follow(ctx, thread, nil, func(cancellable adk.AgentRunOption) (events, error) {
		return c.runner.Resume(ctx, thread, cancellable)
	})
}

func (c *chat) Pending(ctx context.Context, thread string) (protocol.Outcome, error) {
	saved, err := c.sessions.load(ctx, thread)
	return protocol.Outcome{Requests: saved.Open}, err
}

// Cancel stops what is running. A paused run is only its checkpoint, which the store's owner drops.
func (c *chat) Cancel(ctx context.Context, thread string) (protocol.Outcome, error) {
	c.running.Range(func(key, _ any) bool {
		if r := key.(*run); r.thread == thread {
			r.cancel(adk.WithRecursive())
			<-r.over
		}
		return true
	})
	_, err := c.sessions.update(ctx, thread, func(s *session) { s.Open = nil })
	return protocol.Outcome{}, errors.Join(err, c.checkpoints.Delete(ctx, thread))
}

// follow starts a run, reads it to its end, and saves how it ended. open is what remains open if
// the run does not interrupt.
func (c *chat) follow(ctx context.Context, thread string, open []protocol.Request, start func(adk.AgentRunOption) (events, error)) (protocol.Outcome, error) {
	cancellable, cancel := adk.WithCancel()
	r := &run{thread, cancel, make(chan struct{})}
	c.running.Store(r, nil)
	defer close(r.over)
	defer c.running.Delete(r)

	stream, err := start(cancellable)
	if err != nil {
		return protocol.Outcome{}, err
	}
	outcome, err := collect(stream)
	if errors.As(err, new(*adk.CancelError)) {
		return protocol.Outcome{}, nil
	} else if err != nil {
		return protocol.Outcome{}, err
	}
	saved, err := c.sessions.update(ctx, thread, func(s *session) {
		s.Open = outcome.Requests
		if len(outcome.Requests) == 0 {
			s.Open = open
			s.Messages = append(s.Messages, schema.AssistantMessage(outcome.Text, nil))
		}
	})
	return protocol.Outcome{Requests: saved.Open, Text: outcome.Text}, err
}

func collect(stream events) (outcome protocol.Outcome, failure error) {
	for event, more := stream.Next(); more; event, more = stream.Next() {
		failure = errors.Join(failure, event.Err)
		if event.Action != nil && event.Action.Interrupted != nil {
			outcome.Requests = requests(event.Action.Interrupted)
		}
		message, _, err := adk.GetMessage(event)
		failure = errors.Join(failure, err)
		if message != nil && message.Role == schema.Assistant && message.Content != "" {
			outcome.Text = message.Content
		}
	}
	return outcome, failure
}
