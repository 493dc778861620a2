/** The result of reading the disk, or nothing if that fails. git too passes over what it cannot read. */
export function attempt<Result>(read: () => Result): Result | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}
