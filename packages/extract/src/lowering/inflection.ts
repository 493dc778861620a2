/** The singular of an English noun, by the regular rules and the few exceptions that names in code often meet. */
export function singularOf(plural: string): string {
  const [pattern, ending] = SINGULARS.find(([each]) => each.test(plural)) ?? [/s$/, '']
  return plural.replace(pattern, ending)
}

const SINGULARS: [RegExp, string][] = [
  [/(?<=[pP])eople$/, 'erson'],
  [/(?<=[cC]hild)ren$/, ''],
  [/(?<=[mM]ovie|[cC]ookie|[cC]ache)s$/, ''],
  [/(?<=[^aeiou])ies$/, 'y'],
  [/(?<=ss|sh|ch|x|[sS]tatus|[aA]lias)es$/, ''],
  [/(?<=ss|us)$/, ''],
]
