//go:build ignore

// A rejected call runs, with no error, if its tool has lost its gate since the run paused.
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
	ctx, checkpoints, sent := context.Background(), store{}, 0
	release := func(gated bool) *adk.Runner {
		sendEmail := func(ctx context.Context, _ struct{}) (string, error) {
			if gated {
				if _, answered, approved := tool.GetResumeContext[bool](ctx); !answered {
					return "", tool.Interrupt(ctx, "Send the email?")
				} else if !approved {
					return "Rejected.", nil
				}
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
		return adk.NewRunner(ctx, adk.RunnerConfig{Agent: agent, CheckPointStore: checkpoints})
	}
	interrupt, err := drain(release(true).Query(ctx, "Email Ana.", adk.WithCheckPointID("run")), nil)
	if interrupt == "" || sent > 0 {
		panic(fmt.Sprint("the run should have paused: ", err))
	}

	rejection := &adk.ResumeParams{Targets: map[string]any{interrupt: false}}
	_, err = drain(release(false).ResumeWithParams(ctx, "run", rejection))
	fmt.Printf("expected: no email\nhappened: %d sent, and the resume's error is %v\n", sent, err)
	if sent > 0 {
		fmt.Println("FAULT: a rejected call ran")
		os.Exit(1)
	}
	fmt.Println("OK: the rejection stood")
}
