// A double of Codex's node_repl server. It really runs the code that it is sent, against a made-up
// app whose clicks go to a file. A click on element 4 starts a detached child and never returns.
const fs = require("node:fs");
const { spawn } = require("node:child_process");
const { pathToFileURL } = require("node:url");

const folder = process.argv[2];
const AsyncFunction = (async () => {}).constructor;
const sky = {
  async get_app_state({ app }) {
    const shot = `${folder}/tmp/com.openai.sky.CUAService/Mail Window.png`;
    fs.writeFileSync(shot, fs.readFileSync(`${folder}/picture.png`));
    const text = fs.readFileSync(`${folder}/tree.txt`, "utf8");
    return { app, text, screenshot: { url: pathToFileURL(shot).href } };
  },
  async click({ element_index }) {
    fs.appendFileSync(`${folder}/clicks.txt`, `${element_index}\n`);
    if (element_index === 4) {
      const child = spawn("sleep", ["170"], { detached: true, stdio: "ignore" });
      fs.writeFileSync(`${folder}/hung.txt`, [process.ppid, process.pid, child.pid].join("\n"));
      await new Promise(() => {});
    }
  },
};

const methods = {
  initialize: () => ({
    protocolVersion: "2025-06-18",
    capabilities: { tools: {} },
    serverInfo: { name: "stand-in", version: "1" },
  }),
  "tools/list": () => {
    const properties = { code: { type: "string" }, title: { type: "string" } };
    return { tools: [{ name: "js", inputSchema: { type: "object", properties } }] };
  },
  async "tools/call"({ arguments: { code } }) {
    let text = "";
    const nodeRepl = { write: (more) => (text += more) };
    const run = new AsyncFunction("load", "nodeRepl", code.replace("import(", "load("));
    await run(async () => ({ sky }), nodeRepl);
    return { content: [{ type: "text", text }] };
  },
};

require("node:readline")
  .createInterface({ input: process.stdin })
  .on("line", async (line) => {
    const { id, method, params } = JSON.parse(line);
    if (id !== undefined) {
      const answer = methods[method]
        ? { result: await methods[method](params) }
        : { error: { code: -32601, message: "no such method" } };
      console.log(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
    }
  });
