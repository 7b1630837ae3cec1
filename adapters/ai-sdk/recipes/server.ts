/** `node dist/server.cjs START`: serves a recipe's route on PORT. START is the `start` command. */

import { createServer } from "node:http";
import { currentThread, readSetup, type Setup } from "hitlbench-shim";
import { chatRoute as hardened } from "./gates/hardened.ts";
import { chatRoute as needsApproval } from "./gates/needsApproval.ts";
import { chatRoute as signed } from "./gates/signed.ts";
import { agentSettings } from "./settings.ts";

const routes = new Map(Object.entries({ "needs-approval": needsApproval, signed, hardened }));

async function serve(setup: Setup): Promise<void> {
  const route = routes.get(setup.recipe)?.(await agentSettings(setup));
  if (!route) throw new Error(`there is no recipe "${setup.recipe}"`);
  createServer((request, response) => {
    currentThread
      .run(String(request.headers["x-hitlbench-thread"]), route, request, response)
      // A web framework does the same with what a route throws.
      .catch((error) => {
        if (response.headersSent) response.destroy();
        else response.writeHead(500).end(String(error));
      });
  }).listen(Number(process.env.PORT), "127.0.0.1");
}

// The build loads this with no argument, to fill Node's compile cache.
if (process.argv[2]) void serve(readSetup(JSON.parse(process.argv[2])));
