import { runGit } from '@codemap/cochange/internal'

/** What a git command prints. */
export async function gitText(folder: string, args: readonly string[], input?: string): Promise<string> {
  return new TextDecoder('utf-8', { ignoreBOM: true }).decode(await runGit(folder, args, input))
}

/** The fields that a git command prints under `-z`. */
export async function gitFields(folder: string, args: readonly string[], input?: string): Promise<string[]> {
  return (await gitText(folder, args, input)).split('\0').slice(0, -1)
}
