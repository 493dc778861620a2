// `npm start -- ARGS`: sets up, then runs the command from the folder where npm was called.
await import('./setup.mjs')
process.chdir(process.env.INIT_CWD ?? '.')
await import('../packages/cli/dist/bin.js')
