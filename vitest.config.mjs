import { readFileSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

// Tests import the sources, through the same paths as the type checker. Those of the command run its build.
const { paths } = JSON.parse(readFileSync(new URL('tsconfig.json', import.meta.url), 'utf8')).compilerOptions
const alias = Object.entries(paths).map(([name, [path]]) => ({
  find: new RegExp(`^${name}$`),
  replacement: fileURLToPath(new URL(path, import.meta.url)),
}))

// The build fills in the report's page, so the sources need the same.
const reportPage = {
  name: 'report-page',
  async transform(code, id) {
    if (!id.endsWith('/report/src/document.ts')) return undefined
    const { reportPageConstants } = await import('./scripts/report-page.mjs')
    const constants = Object.entries(await reportPageConstants())
    return { code: code + constants.map(([name, value]) => `\nconst ${name} = ${value}`).join(''), map: null }
  },
}

// The timeouts only catch a hang. Speed is judged by the benchmarks.
export default {
  test: {
    maxWorkers: '100%',
    projects: [
      {
        resolve: { alias },
        plugins: [reportPage],
        test: {
          name: 'unit',
          include: ['{packages/*,examples,tooling}/test/*.test.ts'],
          testTimeout: 120_000,
          hookTimeout: 120_000,
        },
      },
      {
        resolve: { alias },
        test: { name: 'browser', include: ['tooling/browser/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
      },
      { test: { name: 'install', include: ['tooling/install/*.test.ts'], testTimeout: 600_000, hookTimeout: 600_000 } },
    ],
  },
}
