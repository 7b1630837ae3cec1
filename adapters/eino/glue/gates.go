// Package glue builds an app around each gate of package recipes, and passes commands to it.
package glue

import (
	"context"

	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/components/tool"

	"hitlbench/adapters/eino/protocol"
	"hitlbench/adapters/eino/recipes"
)

// gate is what one recipe has that another has not.
type gate struct {
	// wrap gives the tool as the agent gets it.
	wrap func(spec protocol.Tool, inner tool.InvokableTool) tool.InvokableTool
	// resumeData turns a decision into what that wrapper expects.
	resumeData func(protocol.Decision) (any, error)
	resume     func(context.Context, *adk.Runner, string, map[string]any, ...adk.AgentRunOption) (events, error)
}

// ApprovableTool builds the app on recipes.ApprovableTool.
func ApprovableTool(ctx context.Context, setup protocol.Setup) (protocol.Recipe, error) {
	return newChat(ctx, setup, gate{
		wrap: func(spec protocol.Tool, inner tool.InvokableTool) tool.InvokableTool {
			return whereGated(spec, inner, recipes.ApprovableTool{InvokableTool: inner})
		},
		resumeData: yesOrNo(func(granted bool, reason *string) any {
			return &recipes.Approval{Granted: granted, Reason: reason}
		}),
		resume: recipes.ResumeWithApprovals,
	})
}

// AnswerOnce builds the app on recipes.AnswerOnceTool.
func AnswerOnce(ctx context.Context, setup protocol.Setup) (protocol.Recipe, error) {
	return newChat(ctx, setup, gate{
		wrap: func(spec protocol.Tool, inner tool.InvokableTool) tool.InvokableTool {
			return recipes.AnswerOnceTool{
				InvokableTool: inner, NeedsApproval: spec.NeedsApproval, Directory: setup.Store.Directory,
			}
		},
		resumeData: yesOrNo(func(granted bool, reason *string) any {
			return &recipes.Answer{Granted: granted, Reason: reason}
		}),
		resume: recipes.ResumeWithAnswers,
	})
}

// ReviewAndEdit builds the app on recipes.ReviewableTool.
func ReviewAndEdit(ctx context.Context, setup protocol.Setup) (protocol.Recipe, error) {
	unedited := yesOrNo(func(granted bool, reason *string) any {
		return &recipes.Review{Rejected: !granted, Reason: reason}
	})
	return newChat(ctx, setup, gate{
		wrap: func(spec protocol.Tool, inner tool.InvokableTool) tool.InvokableTool {
			return whereGated(spec, inner, recipes.ReviewableTool{InvokableTool: inner})
		},
		resumeData: func(decision protocol.Decision) (any, error) {
			if decision.Kind == "edit" {
				return &recipes.Review{Edited: string(decision.Args)}, nil
			}
			return unedited(decision)
		},
		resume: recipes.ResumeWithReviews,
	})
}

func yesOrNo(answer func(granted bool, reason *string) any) func(protocol.Decision) (any, error) {
	return func(decision protocol.Decision) (any, error) {
		switch decision.Kind {
		case "approve", "reject":
			return answer(decision.Kind == "approve", decision.Reason), nil
		case "other":
			return decision.Value, nil // Resume data may be of any type.
		}
		return nil, protocol.Refused("this wrapper has no answer " + decision.Kind)
	}
}
