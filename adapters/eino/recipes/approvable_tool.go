// Package recipes holds approval gates for Eino. Each gate is one file that needs only Eino.
package recipes

import (
	"context"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/schema"
)

// Approval is the human's answer.
type Approval struct {
	Granted bool
	Reason  *string
}

// ApprovableTool interrupts the run before its tool runs, and shows the call as the interrupt's
// Info. It behaves as InvokableApprovableTool in Eino's guide does, in every case.
//
// The runner needs a CheckPointStore, and each run adk.WithCheckPointID.
type ApprovableTool struct {
	tool.InvokableTool
}

func (a ApprovableTool) InvokableRun(ctx context.Context, arguments string, opts ...tool.Option) (string, error) {
	info, err := a.Info(ctx)
	if err != nil {
		return "", err
	}
	asked, _, shown := tool.GetInterruptState[string](ctx)
	if !asked {
		shown = arguments
	}
	targeted, answered, answer := tool.GetResumeContext[*Approval](ctx)
	switch {
	case !asked || !targeted:
		// If the run was resumed for another call, this one has to interrupt again to stay open.
		return "", tool.StatefulInterrupt(ctx, schema.FunctionCall{Name: info.Name, Arguments: shown}, shown)
	case answered && !answer.Granted:
		result := "The user rejected this call of " + info.Name + "."
		if answer.Reason != nil {
			result += " Reason: " + *answer.Reason
		}
		return result, nil
	default:
		// As in the guide, this is also reached with no answer, or one of another type.
		return a.InvokableTool.InvokableRun(ctx, shown, opts...)
	}
}

// ResumeWithApprovals goes on with a paused run, given an *Approval by each interrupt's id.
func ResumeWithApprovals(ctx context.Context, runner *adk.Runner, checkpoint string, approvals map[string]any, opts ...adk.AgentRunOption) (*adk.AsyncIterator[*adk.AgentEvent], error) {
	return runner.ResumeWithParams(ctx, checkpoint, &adk.ResumeParams{Targets: approvals}, opts...)
}
