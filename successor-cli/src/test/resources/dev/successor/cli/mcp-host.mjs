// Stands in for an MCP host: each line on stdin is one call on the official client.
// The arguments are the command of a server, or the URL and token of one.
import { createInterface } from 'node:readline';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const [command, ...args] = process.argv.slice(2);
const client = new Client({ name: 'test-host', version: '1' }, { capabilities: { elicitation: {} } });
const transport = command.startsWith('http://')
  ? new StreamableHTTPClientTransport(new URL(command), { requestInit: { headers: { Authorization: `Bearer ${args[0]}` } } })
  : new StdioClientTransport({ command, args, env: process.env });
const errors = [];
client.onerror = (error) => errors.push(String(error));
const questions = [];
let allow = false;
let background;
let cancelling;
const [progressed, withdrawn] = [promised(), promised()];

function promised() {
  let resolve;
  return Object.assign(new Promise((given) => (resolve = given)), { resolve });
}

client.setRequestHandler('elicitation/create', async ({ params }, { mcpReq: { signal } }) => {
  questions.push(params.message);
  if (allow === 'too late') {
    await new Promise((resolve) => signal.addEventListener('abort', resolve));
    withdrawn.resolve(params.message);
    return { action: 'accept', content: { allow: true } };
  }
  return { action: 'accept', content: { allow } };
});
const patience = { timeout: 170_000 };
await client.connect(transport, patience);

const verbs = {
  list: () => client.listTools(),
  call: (call) => client.callTool(call, patience),
  begin(call) {
    cancelling = new AbortController();
    const onprogress = ({ message }) => message.includes('user') && progressed.resolve(message);
    background = client.callTool(call, { ...patience, onprogress, signal: cancelling.signal }).catch((e) => String(e));
    return {};
  },
  cancel: () => (cancelling.abort(), background),
  finish: () => background,
  answer: (given) => ((allow = given), questions),
  waitingForUser: () => progressed,
  withdrawn: () => withdrawn,
  errors: () => errors,
  pid: () => transport.pid,
};
for await (const line of createInterface({ input: process.stdin })) {
  const [verb, argument] = JSON.parse(line);
  console.log(JSON.stringify(await verbs[verb](argument)));
}
await client.close();
