package glue

import (
	"context"

	"github.com/cloudwego/eino-ext/components/model/openai"
	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/adk/prebuilt/deep"
	"github.com/cloudwego/eino/adk/prebuilt/supervisor"
	"github.com/cloudwego/eino/components/model"

	"hitlbench/adapters/eino/protocol"
)

// team builds an app's agents, in one shape of delegation.
type team struct {
	setup protocol.Setup
	model model.ToolCallingChatModel
	gate  gate
}

func newTeam(ctx context.Context, setup protocol.Setup, g gate) (adk.Agent, error) {
	config := &openai.ChatModelConfig{BaseURL: setup.ModelURL + "/v1", APIKey: "unused", Model: "scripted"}
	client, err := openai.NewChatModel(ctx, config)
	if err != nil {
		return nil, err
	}
	return team{setup, client, g}.agent(ctx, setup.App.Root)
}

func (t team) agent(ctx context.Context, name string) (adk.Agent, error) {
	spec := t.setup.App.Agent(name)
	var tools adk.ToolsConfig
	for _, each := range spec.Tools {
		built, err := newTool(ctx, t.setup.World, each, t.gate)
		if err != nil {
			return nil, err
		}
		tools.Tools = append(tools.Tools, built)
	}
	var below []adk.Agent
	for _, delegate := range spec.Delegates {
		sub, err := t.agent(ctx, delegate)
		if err != nil {
			return nil, err
		}
		if t.setup.Shape == "tool" {
			tools.Tools = append(tools.Tools, adk.NewAgentTool(ctx, sub))
		} else {
			below = append(below, sub)
		}
	}

	if t.setup.Shape == "deep" && len(below) > 0 {
		return deep.New(ctx, &deep.Config{
			Name: name, Description: spec.Description, Instruction: spec.Instruction,
			ChatModel: t.model, ToolsConfig: tools, SubAgents: below,
			WithoutWriteTodos: true, WithoutGeneralSubAgent: true,
		})
	}
	agent, err := adk.NewChatModelAgent(ctx, &adk.ChatModelAgentConfig{
		Name: name, Description: spec.Description, Instruction: spec.Instruction,
		Model: t.model, ToolsConfig: tools,
	})
	switch {
	case err != nil || len(below) == 0:
		return agent, err
	case t.setup.Shape == "supervisor":
		return supervisor.New(ctx, &supervisor.Config{Supervisor: agent, SubAgents: below})
	default:
		return adk.SetSubAgents(ctx, agent, below)
	}
}
