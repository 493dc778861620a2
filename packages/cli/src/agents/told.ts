/** What the edit hook has already told an agent, so that it does not say it again after the next edit. */
import type { Finding } from '@codemap/sdk'
import type { cacheFolderFor } from '@codemap/sdk/internal'

const FORMAT = '1'
const MOST_CONVERSATIONS = 40

/** Those of `findings` that are wanted and new, which then count as told. One that was mended is new if it comes back. */
export function untold(
  cache: ReturnType<typeof cacheFolderFor>,
  conversation: string,
  findings: readonly Finding[],
  isWanted: (finding: Finding) => boolean,
): Finding[] {
  if (!cache) return findings.filter(isWanted)
  const name = `told.${cache.nameFor(conversation)}`
  const told = new Set(cache.read<string[]>(name, FORMAT))
  const counts = new Map<string, number>()
  // Lines shift with every edit, so a finding is known by its words and by its place among those like it.
  const keyed = findings.map((finding) => {
    const words = `${finding.kind} ${finding.file} ${finding.message.replace(/:\d+\b/g, '')}`
    counts.set(words, (counts.get(words) ?? 0) + 1)
    return { finding, key: cache.nameFor(`${words} ${counts.get(words)}`) }
  })
  const fresh = keyed.filter(({ finding, key }) => !told.has(key) && isWanted(finding))
  const keys = [...keyed.filter(({ key }) => told.has(key)), ...fresh].map(({ key }) => key)
  try {
    if (fresh.length > 0 || keys.length < told.size) {
      cache.write(name, FORMAT, keys)
      cache.keepLatest('told.', MOST_CONVERSATIONS)
    }
  } catch {
    // At worst, it is said again.
  }
  return fresh.map(({ finding }) => finding)
}
