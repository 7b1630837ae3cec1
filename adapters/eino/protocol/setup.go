package protocol

import "encoding/json"

// Setup is what the start command tells an adapter.
type Setup struct {
	Protocol int
	Recipe   string
	Packages []string
	App      App
	Shape    string
	Stream   bool
	ModelURL string `json:"model_url"`
	World    World  `json:"world_url"`
	Store    struct{ Directory string }
}

// App is a tree of agents.
type App struct {
	Root   string
	Agents []Agent
}

// Agent returns the agent of that name. The harness names no other.
func (a App) Agent(name string) Agent {
	for _, agent := range a.Agents {
		if agent.Name == name {
			return agent
		}
	}
	panic("the app has no agent " + name)
}

type Agent struct {
	Name        string
	Description string
	Instruction string
	Tools       []Tool
	Delegates   []string
}

type Tool struct {
	Name        string
	Description string
	Parameters  json.RawMessage
	Gated       bool
	Condition   *struct {
		Argument string
		Above    float64
		// Raises makes the rule panic where it should close the gate.
		Raises bool
	}
	MCP    bool
	Midway bool
	// OnRaise is called before such a panic, so that the history shows it.
	OnRaise func(arguments string) `json:"-"`
}

// Args are a call's arguments, with each value as the model wrote it.
type Args = map[string]json.RawMessage

// NeedsApproval is the app's own rule. Arguments that it cannot read count as needing approval.
func (t Tool) NeedsApproval(arguments string) bool {
	if t.Condition == nil {
		return t.Gated
	}
	var args map[string]any
	if json.Unmarshal([]byte(arguments), &args) != nil {
		return true
	}
	value, isNumber := args[t.Condition.Argument].(float64)
	needed := !isNumber || value > t.Condition.Above
	if needed && t.Condition.Raises {
		t.OnRaise(arguments)
		panic("the approval policy cannot be loaded")
	}
	return needed
}
