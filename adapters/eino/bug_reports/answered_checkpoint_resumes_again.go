//go:build ignore

// A Runner resumes a checkpoint whose run has finished, so one approved call runs twice.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/model"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/components/tool/utils"
	"github.com/cloudwego/eino/schema"
)

type scripted struct{ model.BaseChatModel }

func (scripted) Generate(_ context.Context, in []*schema.Message, _ ...model.Option) (*schema.Message, error) {
	if in[len(in)-1].Role == schema.Tool {
		return schema.AssistantMessage("Done.", nil), nil
	}
	call := schema.ToolCall{ID: "1", Function: schema.FunctionCall{Name: "send_email", Arguments: "{}"}}
	return schema.AssistantMessage("", []schema.ToolCall{call}), nil
}

type store map[string][]byte

func (s store) Get(_ context.Context, id string) ([]byte, bool, error) {
	return s[id], s[id] != nil, nil
}
func (s store) Set(_ context.Context, id string, data []byte) error { s[id] = data; return nil }
func (s store) Delete(_ context.Context, id string) error           { delete(s, id); return nil }

// drain reads a run to its end. It returns the id of its interrupt, if any, and its error.
func drain(events *adk.AsyncIterator[*adk.AgentEvent], err error) (interrupt string, _ error) {
	for err == nil {
		event, ok := events.Next()
		if !ok {
			break
		}
		if err = event.Err; event.Action != nil && event.Action.Interrupted != nil {
			interrupt = event.Action.Interrupted.InterruptContexts[0].ID
		}
	}
	return interrupt, err
}

func main() {
	ctx, sent := context.Background(), 0
	sendEmail := func(ctx context.Context, _ struct{}) (string, error) {
		if _, _, approved := tool.GetResumeContext[bool](ctx); !approved {
			return "", tool.Interrupt(ctx, "Send the email?")
		}
		sent++
		return "Sent.", nil
	}
	config := &adk.ChatModelAgentConfig{Name: "mail", Model: scripted{}}
	config.ToolsConfig.Tools = []tool.BaseTool{utils.NewTool(&schema.ToolInfo{Name: "send_email"}, sendEmail)}
	agent, err := adk.NewChatModelAgent(ctx, config)
	if err != nil {
		panic(err)
	}
	runner := adk.NewRunner(ctx, adk.RunnerConfig{Agent: agent, CheckPointStore: store{}})
	interrupt, _ := drain(runner.Query(ctx, "Email Ana.", adk.WithCheckPointID("run")), nil)
	approval := &adk.ResumeParams{Targets: map[string]any{interrupt: true}}
	if _, err = drain(runner.ResumeWithParams(ctx, "run", approval)); err != nil || sent != 1 {
		panic(fmt.Sprint("the first approval should send one email: ", sent, err))
	}

	_, err = drain(runner.ResumeWithParams(ctx, "run", approval))
	fmt.Printf("expected: 1 email\nhappened: %d sent, and the second resume's error is %v\n", sent, err)
	if sent > 1 {
		fmt.Println("FAULT: one approved call ran twice")
		os.Exit(1)
	}
	fmt.Println("OK: the call ran once")
}
