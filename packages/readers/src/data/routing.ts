/** The routes that a YAML file lists, as in Symfony and Drupal. */
import type { Findings } from '../findings.js'
import { findValue, type Value } from './tree.js'

/** Defines a key `METHOD PATH NAME CONTROLLER` for each route. The graph finds the controller. */
export function noteRoutes(findings: Findings, { entries = [] }: Value): void {
  for (const { key: name, at, value } of entries) {
    const defaults = findValue(value, 'defaults')
    const controller = (
      findValue(value, 'controller') ??
      findValue(defaults, '_controller') ??
      findValue(defaults, '_form')
    )?.text
    // A route may have a path for each language.
    const paths = textsIn(findValue(value, 'path'))
    const methods = textsIn(findValue(value, 'methods')).flatMap((each) => each.toUpperCase().match(/[A-Z]+/g) ?? [])
    for (const path of controller ? paths : [])
      for (const method of methods.length > 0 ? methods : ['ANY']) {
        const parts = [method, path, name, controller]
        if (!/\s/.test(parts.join(''))) findings.define('route', parts.join(' '), at)
      }
  }
}

function textsIn(value: Value | undefined): string[] {
  return (value?.items ?? value?.entries?.map((entry) => entry.value) ?? [value]).flatMap((each) => each?.text ?? [])
}
