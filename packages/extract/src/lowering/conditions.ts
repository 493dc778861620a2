const DEFAULT_FLAGS = /^(linux|unix|amd64|x86_64|64|little|gnu|gc|cgo|go1\.\d+|debug_assertions|unwind)$/

/**
 * Whether a flag of conditional compilation is set in the build that codemap assumes: 64-bit Linux, with no custom
 * flags. Code for other builds is still extracted; it only loses where two definitions compete for one name.
 */
export function holdsByDefault(flag: string): boolean {
  return DEFAULT_FLAGS.test(flag)
}
