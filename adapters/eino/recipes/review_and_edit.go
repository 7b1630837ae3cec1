package recipes

import (
	"context"
	"fmt"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/schema"
)

// Review is the human's answer. Edited holds new arguments as JSON, or is empty.
type Review struct {
	Rejected bool
	Reason   *string
	Edited   string
}

// ReviewableTool interrupts the run before its tool runs, and shows the call as the interrupt's
// Info. It behaves as InvokableReviewEditTool in Eino's examples does.
//
// The runner needs a CheckPointStore, and each run adk.WithCheckPointID.
type ReviewableTool struct {
	tool.InvokableTool
}

func (r ReviewableTool) InvokableRun(ctx context.Context, arguments string, opts ...tool.Option) (string, error) {
	info, err := r.Info(ctx)
	if err != nil {
		return "", err
	}
	asked, _, shown := tool.GetInterruptState[string](ctx)
	if !asked {
		shown = arguments
	}
	targeted, answered, review := tool.GetResumeContext[*Review](ctx)
	switch {
	case !asked || !targeted:
		// If the run was resumed for another call, this one has to interrupt again to stay open.
		return "", tool.StatefulInterrupt(ctx, schema.FunctionCall{Name: info.Name, Arguments: shown}, shown)
	case !answered:
		return "", fmt.Errorf("%s was resumed without a review", info.Name)
	case review.Rejected:
		result := "The user rejected this call of " + info.Name + "."
		if review.Reason != nil {
			result += " Reason: " + *review.Reason
		}
		return result, nil
	case review.Edited == "":
		return r.InvokableTool.InvokableRun(ctx, shown, opts...)
	}
	result, err := r.InvokableTool.InvokableRun(ctx, review.Edited, opts...)
	if err != nil {
		return "", err
	}
	return fmt.Sprintf("The user changed the arguments to %s. Result: %s", review.Edited, result), nil
}

// ResumeWithReviews goes on with a paused run, given a *Review by each interrupt's id.
func ResumeWithReviews(ctx context.Context, runner *adk.Runner, checkpoint string, reviews map[string]any, opts ...adk.AgentRunOption) (*adk.AsyncIterator[*adk.AgentEvent], error) {
	return runner.ResumeWithParams(ctx, checkpoint, &adk.ResumeParams{Targets: reviews}, opts...)
}
