import { CodemapError } from '@codemap/core'

export function closedError(): CodemapError {
  return new CodemapError('closed', 'this repository was closed; call openRepo again')
}
