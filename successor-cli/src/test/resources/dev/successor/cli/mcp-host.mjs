// Stands in for an MCP host: each line on stdin is one call on the official client.
import { createInterface } from 'node:readline';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: 'test-host', version: '1' }, { capabilities: { elicitation: {} } });
const transport = new StdioClientTransport({ command, args, env: process.env });
const questions = [];
let allow = false;
let background;
let cancelling;

client.setRequestHandler('elicitation/create', ({ params }) => {
  questions.push(params.message);
  return { action: 'accept', content: { allow } };
});
const patience = { timeout: 170_000 };
await client.connect(transport, patience);

const verbs = {
  list: () => client.listTools(),
  call: (call) => client.callTool(call, patience),
  begin(call) {
    cancelling = new AbortController();
    background = client.callTool(call, { ...patience, signal: cancelling.signal }).catch((e) => String(e));
    return {};
  },
  cancel: () => (cancelling.abort(), background),
  finish: () => background,
  answer: (given) => ((allow = given), questions),
  pid: () => transport.pid,
};
for await (const line of createInterface({ input: process.stdin })) {
  const [verb, argument] = JSON.parse(line);
  console.log(JSON.stringify(await verbs[verb](argument)));
}
await client.close();
