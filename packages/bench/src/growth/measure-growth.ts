/** How cost grows with the job: each shape is indexed and asked at one size and at four times that size. */
import { spawnSync } from 'node:child_process'
import { openFiles } from '@codemap/sdk'
import type { Command } from 'commander'
import { countOf, type Report } from '../report.js'
import { SHAPES, type Shape } from './shapes.js'

const FACTOR = 4

export function addGrowthCommand(program: Command, report: Report): void {
  program
    .command('growth [shape...]')
    .description(`CPU time and memory on generated code, at two sizes; shapes: ${Object.keys(SHAPES).join(', ')}`)
    .option('--scale <n>', 'multiply both sizes by this', '1')
    .action(async (names: string[], { scale }: { scale: string }) => {
      const unknown = names.find((name) => !Object.hasOwn(SHAPES, name))
      if (unknown) throw new Error(`there is no shape ${unknown}; pass one of ${Object.keys(SHAPES).join(', ')}`)
      if (names.length === 1)
        return report.add(`growth/${names[0]}`, await measureGrowth(SHAPES[names[0]], countOf(scale)))
      // A process's peak memory never falls, so each shape gets a process of its own.
      const { out } = program.opts<{ out?: string }>()
      for (const name of names.length > 0 ? names : Object.keys(SHAPES)) {
        const args = [process.argv[1], 'growth', name, '--scale', scale, ...(out ? ['--out', out] : [])]
        if (spawnSync(process.execPath, args, { stdio: 'inherit' }).status !== 0) process.exitCode = 1
      }
    })
}

async function measureGrowth(shape: Shape, scale: number): Promise<Record<string, number>> {
  const size = shape.size * scale
  const first = await costOf(shape, size)
  // That run loaded a grammar and compiled hot code. The process still warms up, so the small size runs on either side.
  const before = await costOf(shape, size)
  const large = await costOf(shape, size * FACTOR)
  const after = await costOf(shape, size)
  return {
    size,
    cpuMs: Math.round(large.cpuMs),
    megabytes: Math.round(large.megabytes),
    timeRatio: large.cpuMs / ((before.cpuMs + after.cpuMs) / 2),
    memoryRatio: large.megabytes / first.megabytes,
  }
}

async function costOf(shape: Shape, size: number): Promise<{ cpuMs: number; megabytes: number }> {
  const files = shape.files(size)
  const before = process.cpuUsage()
  const repo = await openFiles(files)
  const found = shape.ask(repo)
  const { user, system } = process.cpuUsage(before)
  // Giving up on a file is quick, and must not pass for speed.
  if (found < size)
    throw new Error(`found ${found} of ${size}; ${repo.diagnostics[0]?.message ?? 'no file was skipped'}`)
  await repo.close()
  return { cpuMs: (user + system) / 1000, megabytes: process.resourceUsage().maxRSS / 1024 }
}
