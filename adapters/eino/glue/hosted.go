package glue

import (
	"context"
	"encoding/json"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"

	"hitlbench/adapters/eino/protocol"
)

// hostedBody gives the body of a tool that an MCP server has. To Eino that is a tool like any
// other, so the same wrapper gates it. The MCP component of eino-ext is not used.
func hostedBody(ctx context.Context, url, name string) (func(context.Context, protocol.Args) (string, error), error) {
	server, err := client.NewStreamableHttpClient(url)
	if err != nil {
		return nil, err
	}
	if err := server.Start(ctx); err != nil {
		return nil, err
	}
	if _, err := server.Initialize(ctx, mcp.InitializeRequest{}); err != nil {
		return nil, err
	}
	return func(ctx context.Context, args protocol.Args) (string, error) {
		call := mcp.CallToolRequest{Params: mcp.CallToolParams{Name: name, Arguments: args}}
		result, err := server.CallTool(ctx, call)
		if err != nil {
			return "", err
		}
		text, err := json.Marshal(result)
		return string(text), err
	}, nil
}
