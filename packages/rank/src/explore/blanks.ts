const PER_BUFFER = 256

/** Gives one list of zeros after another. Thousands are needed, and a buffer for each would cost more than filling it. */
export function blanksOf(length: number): () => Float32Array {
  let buffer = new ArrayBuffer(0)
  let used = PER_BUFFER
  return () => {
    if (used === PER_BUFFER) [buffer, used] = [new ArrayBuffer(4 * length * PER_BUFFER), 0]
    return new Float32Array(buffer, 4 * length * used++, length)
  }
}
