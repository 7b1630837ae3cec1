// The adapter for Eino. Package recipes holds the gates, package glue the application around them,
// and package protocol talks to the harness.
package main

import (
	"log"

	"hitlbench/adapters/eino/glue"
	"hitlbench/adapters/eino/protocol"
)

func main() {
	builders := map[string]protocol.Builder{
		"approvable-tool": glue.ApprovableTool,
		"answer-once":     glue.AnswerOnce,
		"review-and-edit": glue.ReviewAndEdit,
	}
	if err := protocol.Serve(builders); err != nil {
		log.Fatal(err)
	}
}
