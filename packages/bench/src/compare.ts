import { checkCall } from '@codemap/sdk/internal'

/** Figures by subject, such as `calls/gson`, and then by name. */
export type Results = Record<string, Record<string, number>>

/** Bounds on figures, laid out as `Results` are. */
export type Targets = Record<string, Record<string, { min?: number; max?: number }>>

/** One line for each target that is missed. A figure that was not measured misses its target. */
export function compare(results: Results, targets: Targets): string[] {
  checkCall('compare', { results, targets })
  return Object.entries(targets).flatMap(([subject, bounds]) =>
    Object.entries(bounds).flatMap(([name, { min, max }]) => {
      const figure = results[subject]?.[name]
      if (min === undefined && max === undefined) return `${subject} ${name} has no min or max`
      if (!Number.isFinite(figure)) return `${subject} ${name} was not measured`
      if (min !== undefined && figure < min) return `${subject} ${name} is ${figure}, below ${min}`
      return max !== undefined && figure > max ? `${subject} ${name} is ${figure}, above ${max}` : []
    }),
  )
}
