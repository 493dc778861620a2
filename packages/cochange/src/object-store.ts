import git, { type CommitObject, type PromiseFsClient, type TreeEntry } from 'isomorphic-git'

/** A repository's objects. isomorphic-git knows neither linked worktrees nor alternates, so they are followed here. */
export class ObjectStore {
  private readonly cache = {}

  private constructor(
    private readonly fs: PromiseFsClient,
    /** Where this checkout's own `HEAD` is. */
    private readonly own: string,
    /** The git folders that hold objects. The first also holds the refs. */
    private readonly stores: string[],
    /** The folders from the checkout's root down to the one asked for. */
    readonly prefix: string[],
    /** The commits whose parents a shallow clone lacks. */
    readonly shallow: Set<string>,
  ) {}

  static async open(fs: PromiseFsClient, folder: string): Promise<ObjectStore> {
    const read = (path: string): Promise<string | undefined> =>
      fs.promises.readFile(path, 'utf8').then(
        (text: string) => text.trim(),
        () => undefined,
      )
    const from = (base: string, path: string): string => (/^([a-z]:)?[\\/]/i.test(path) ? path : `${base}/${path}`)
    const segments = folder.replace(/[\\/]+$/, '').split(/[\\/]/)
    for (let depth = segments.length; depth > 0; depth--) {
      const root = segments.slice(0, depth).join('/')
      const link = await read(`${root}/.git`)
      const own = link?.startsWith('gitdir: ') ? from(root, link.slice('gitdir: '.length)) : `${root}/.git`
      if ((await read(`${own}/HEAD`)) === undefined) continue
      const commonDir = await read(`${own}/commondir`)
      const stores = new Set([commonDir ? from(own, commonDir) : own])
      for (const store of stores) {
        const alternates = (await read(`${store}/objects/info/alternates`))?.split('\n') ?? []
        if (stores.size < 8)
          for (const objects of alternates)
            stores.add(from(`${store}/objects`, objects).replace(/[\\/]objects[\\/]?$/, ''))
      }
      const [common] = stores
      if (/objectformat\s*=\s*sha256/i.test((await read(`${common}/config`)) ?? ''))
        throw new Error('isomorphic-git cannot read SHA-256 repositories; install git')
      return new ObjectStore(
        fs,
        own,
        [...stores],
        segments.slice(depth),
        new Set((await read(`${common}/shallow`))?.split('\n')),
      )
    }
    throw new Error('not a git repository')
  }

  /** The id of the commit that `ref` names, if it names one. */
  async resolve(ref: string): Promise<string | undefined> {
    const { fs } = this
    const name = ref === 'HEAD' ? await git.resolveRef({ fs, gitdir: this.own, ref, depth: 2 }) : ref
    const find = async (gitdir: string): Promise<string> => {
      const oid = await git
        .resolveRef({ fs, gitdir: this.stores[0], ref: name })
        .catch(() => git.expandOid({ fs, gitdir, oid: name }))
      return (await git.readCommit({ fs, gitdir, oid, cache: this.cache })).oid
    }
    return this.fromAnyStore(find).catch(() => undefined)
  }

  async commit(oid: string): Promise<CommitObject> {
    return (await this.fromAnyStore((gitdir) => git.readCommit({ fs: this.fs, gitdir, oid, cache: this.cache }))).commit
  }

  async tree(oid: string | undefined): Promise<TreeEntry[]> {
    return oid === undefined
      ? []
      : (await this.fromAnyStore((gitdir) => git.readTree({ fs: this.fs, gitdir, oid, cache: this.cache }))).tree
  }

  /** `undefined` where a partial clone lacks the blob. */
  async blob(oid: string): Promise<Uint8Array | undefined> {
    return (
      await this.fromAnyStore((gitdir) => git.readBlob({ fs: this.fs, gitdir, oid, cache: this.cache })).catch(
        () => undefined,
      )
    )?.blob
  }

  private fromAnyStore<Result>(read: (gitdir: string) => Promise<Result>): Promise<Result> {
    return this.stores.slice(1).reduce((attempt, gitdir) => attempt.catch(() => read(gitdir)), read(this.stores[0]))
  }
}
