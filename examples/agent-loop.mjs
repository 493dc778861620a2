// An agent loop with progressive disclosure: a small answer first, then only what the model asks for, and nothing twice.
// Usage: node examples/agent-loop.mjs ROOT QUESTION
import { exploreTool } from '@codemap/sdk'

const [root = '.', question = 'where does it start?'] = process.argv.slice(2)

const tool = await exploreTool({ roots: [root] })
const { name, description, inputSchema } = tool
/** @type {{ role: string, text?: string, input?: object }[]} */
const messages = [{ role: 'user', text: question }]

for (let turn = 0; turn < 4; turn++) {
  const { input } = await model(messages, [{ name, description, inputSchema }])
  if (!input) break
  // An error's message tells the model what to pass instead.
  const text = await tool.execute(input).catch((error) => error.message)
  messages.push({ role: 'assistant', input }, { role: 'tool', text })
  console.log(`> ${name} ${JSON.stringify(input)}\n${text}`)
}
await tool.close()

// Call your model here. This stand-in asks the question, and then takes each step that the answers suggest.
async function model(messages, _tools) {
  const answers = messages.filter(({ role }) => role === 'tool').map(({ text }) => text)
  if (answers.length === 0) return { input: { query: messages[0].text, max_tokens: 600 } }
  const steps = answers.flatMap((text) => /^Next: (.+)$/m.exec(text)?.[1].split('; ') ?? [])
  const query = steps.find((step) => !messages.some(({ input }) => input?.query === step))
  const seen = /^seen: (\w+)$/m.exec(answers.at(-1))?.[1]
  return query ? { input: { query, seen, max_tokens: 1500 } } : {}
}
