package glue

import (
	"github.com/cloudwego/eino/adk"
	"github.com/cloudwego/eino/schema"

	"hitlbench/adapters/eino/protocol"
)

// question is what an interrupt showed in earlier releases. A demo paused then has it in its checkpoint.
type question struct {
	Tool      string
	Arguments string
}

func init() {
	schema.RegisterName[*question]("*hitlbench/adapters/eino/recipes.question")
}

func requests(interrupted *adk.InterruptInfo) []protocol.Request {
	var open []protocol.Request
	for _, interrupt := range interrupted.InterruptContexts {
		call, ok := interrupt.Info.(schema.FunctionCall)
		if !ok {
			continue
		}
		request := protocol.Request{ID: interrupt.ID, Tool: call.Name, Args: protocol.Shown(call.Arguments)}
		for _, segment := range interrupt.Address {
			if segment.Type == adk.AddressSegmentAgent {
				request.Agent = segment.ID
			}
		}
		open = append(open, request)
	}
	return open
}
