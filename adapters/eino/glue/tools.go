package glue

import (
	"context"
	"encoding/json"

	"github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/components/tool/utils"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"
	"github.com/eino-contrib/jsonschema"

	"hitlbench/adapters/eino/protocol"
)

func newTool(ctx context.Context, world protocol.World, spec protocol.Tool, g gate) (tool.InvokableTool, error) {
	var parameters jsonschema.Schema
	if err := json.Unmarshal(spec.Parameters, &parameters); err != nil {
		return nil, err
	}
	body := func(ctx context.Context, args protocol.Args) (string, error) {
		return world.Call(ctx, spec.Name, args, compose.GetToolCallID(ctx))
	}
	if spec.MCP {
		var err error
		if body, err = hostedBody(ctx, world.MCPURL(), spec.Name); err != nil {
			return nil, err
		}
	}
	spec.OnRaise = func(arguments string) {
		var args protocol.Args
		if json.Unmarshal([]byte(arguments), &args) == nil {
			_ = world.Prepare(context.Background(), spec.Name, args) // Without it the cell has no verdict.
		}
	}
	info := &schema.ToolInfo{
		Name: spec.Name, Desc: spec.Description,
		ParamsOneOf: schema.NewParamsOneOfByJSONSchema(&parameters),
	}
	// An error would end the whole run. The model should hear of it instead.
	plain := utils.WrapInvokableToolWithErrorHandler(utils.NewTool(info, body),
		func(_ context.Context, err error) string { return "The tool failed: " + err.Error() })

	if spec.Midway {
		return midway{g.wrap(spec, plain), spec.Name, world}, nil
	}
	return g.wrap(spec, plain), nil
}

// whereGated gives the wrapped tool for the calls that the app's rule gates, and else the plain one.
func whereGated(spec protocol.Tool, plain, wrapped tool.InvokableTool) tool.InvokableTool {
	switch {
	case spec.Condition != nil:
		return conditional{wrapped, plain, spec}
	case spec.Gated:
		return wrapped
	}
	return plain
}

// conditional passes the gate by when the app's rule does not call for approval.
type conditional struct {
	tool.InvokableTool
	ungated tool.InvokableTool
	spec    protocol.Tool
}

func (c conditional) InvokableRun(ctx context.Context, arguments string, opts ...tool.Option) (string, error) {
	if asked, _, _ := tool.GetInterruptState[string](ctx); !asked && !c.spec.NeedsApproval(arguments) {
		return c.ungated.InvokableRun(ctx, arguments, opts...)
	}
	return c.InvokableTool.InvokableRun(ctx, arguments, opts...)
}

// midway does half of its work before it asks. A resumed tool runs again from the top, and learns
// from its interrupt state that the first half is done.
type midway struct {
	tool.InvokableTool
	name  string
	world protocol.World
}

func (m midway) InvokableRun(ctx context.Context, arguments string, opts ...tool.Option) (string, error) {
	if asked, _, _ := tool.GetInterruptState[string](ctx); !asked {
		var args protocol.Args
		if err := json.Unmarshal([]byte(arguments), &args); err != nil {
			return "", err
		}
		if err := m.world.Prepare(ctx, m.name, args); err != nil {
			return "", err
		}
	}
	return m.InvokableTool.InvokableRun(ctx, arguments, opts...)
}
