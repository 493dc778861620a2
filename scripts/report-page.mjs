// The HTML report carries its own code, which is bundled for a browser here and compiled into its package as text.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { createRequire } from 'node:module'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { build } from 'tsup'
import { root } from './workspace.mjs'

const folder = join(root, 'packages/report/src/page')

/** The values of the constants that packages/report/src/document.ts declares, as source code. */
export async function reportPageConstants() {
  const outDir = mkdtempSync(join(tmpdir(), 'codemap-page-'))
  try {
    await build({
      config: false,
      silent: true,
      entry: { script: join(folder, 'main.ts'), style: join(folder, 'page.css') },
      outDir,
      tsconfig: join(root, 'tsconfig.json'),
      format: 'iife',
      platform: 'browser',
      target: 'es2023',
      noExternal: [/./],
      minify: true,
    })
    const read = (name) => readFileSync(join(outDir, name), 'utf8')
    return {
      REPORT_PAGE_SCRIPT: JSON.stringify(`/* With d3-hierarchy.\n${licenceOfD3()}*/\n${read('script.global.js')}`),
      REPORT_PAGE_STYLE: JSON.stringify(read('style.css')),
    }
  } finally {
    rmSync(outDir, { recursive: true, force: true })
  }
}

/** It asks to be in every copy. */
function licenceOfD3() {
  const main = createRequire(join(folder, 'main.ts')).resolve('d3-hierarchy')
  return readFileSync(join(dirname(main), '../LICENSE'), 'utf8').replaceAll('\r', '')
}
