import type { Findings } from '../findings.js'
import { noteValue, noteVariables } from '../references.js'
import { findValue, type Value } from './tree.js'

const SETTINGS_NAME =
  /(?:^|\/)(?:application|bootstrap|appsettings|settings|config|configuration|app|defaults?)(?:[.-][\w.-]{1,40})?\.(?:json|ya?ml|toml|properties|ini|cfg)(?:\.\w+)?$/i
const SETTINGS_FOLDER = /(?:^|\/)(?:config|conf|settings)\/(?:(?:settings|environments)\/)?[^/]+$/i
/** The files of tools, which no application reads: those in a folder such as `.github`, and `app.json`. */
const OF_A_TOOL = /(?:^|\/)(?:\.[^/]|app\.json$|(?:package|[tj]sconfig)[.-])/
const ENVIRONMENT_NAME = /^[A-Za-z_]\w*/
/** The key paths under which a value is the name of a function or class. */
const NAMES_CODE =
  /^(?:project\.(?:gui-)?scripts|project\.entry-points|tool\.poetry\.(?:scripts|plugins))\.|(?:^|[._-])(?:class(?:[_-]?name)?|_?controller|handler|factory)$/i
const LONGEST_KEY = 300

/** Whether a file plainly holds an application's own settings, so that code may read its keys by their paths. */
export function isSettingsFile(path: string): boolean {
  return (SETTINGS_NAME.test(path) || SETTINGS_FOLDER.test(path)) && !OF_A_TOOL.test(path)
}

export function namesCode(keyPath: string): boolean {
  return NAMES_CODE.test(keyPath)
}

/** Notes the settings that a document defines, and the settings, files and code that its values name. */
export function noteKeys(findings: Findings, path: string, root: Value): void {
  const definesSettings = isSettingsFile(path)
  // .NET joins the parts of a key with colons.
  const joint = /(?:^|\/)appsettings[^/]*$/i.test(path) ? ':' : '.'
  const isDeployment = ['services', 'apiVersion'].some((key) => findValue(root, key)) || /(?:^|\/)app\.json$/.test(path)

  const visit = (value: Value, keyPath: string, inList: boolean) => {
    if (value.text) {
      if (value.text.includes('${')) noteVariables(findings, value.start, value.end)
      else noteValue(findings, value.text, value.at ?? value.start, namesCode(keyPath))
    }
    for (const item of value.items ?? []) visit(item, keyPath, true)
    for (const { key, at, value: inner } of value.entries ?? []) {
      const innerPath = (keyPath ? keyPath + joint + key : key).slice(0, LONGEST_KEY)
      if (definesSettings && !inList && key !== '<<' && (!inner.entries || joint === ':'))
        findings.define('setting', innerPath, at)
      if (isDeployment && (key === 'environment' || key === 'env')) defineEnvironment(findings, inner)
      visit(inner, innerPath, inList)
    }
  }
  visit(root, '', false)
}

/** Compose has `NAME: value` or `- NAME=value`, and Kubernetes has `- name: NAME`. */
function defineEnvironment(findings: Findings, { entries = [], items = [] }: Value): void {
  const define = (written: string, at: number) =>
    findings.define('setting', ENVIRONMENT_NAME.exec(written)?.[0] ?? '', at)
  for (const { key, at } of entries) define(key, at)
  for (const item of items) {
    const { text = '', start, at = start } = findValue(item, 'name') ?? item
    define(text, at)
  }
}
