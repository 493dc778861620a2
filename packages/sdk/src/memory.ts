/**
 * The part of the sdk that needs no disk and no process, for a browser.
 *
 * @module
 */
export { type OpenFilesOptions, openFiles } from './open-files.js'
