// A policy is written in attributes, each of whose values is YAML.

import { parseDocument, stringify } from 'yaml'
import type { Part } from './part'

/** Nothing if it is absent, or so broken that only the checker can say what is wrong. */
export function readPolicy(part: Part, key: string) {
  const document = parseDocument(part.attribute(key, 'policy'))
  return document.errors.length ? undefined : (document.toJS() ?? undefined)
}

/** Wherever a list is expected, a single value will do. */
export const readList = <T>(part: Part, key: string): T[] => [readPolicy(part, key) ?? []].flat()

export function writePolicy(part: Part, key: string, value: unknown) {
  const isEmpty = !value || (typeof value === 'object' && !Object.keys(value).length)
  const options = { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 } as const
  part.setAttributes({ [key]: isEmpty ? '' : stringify(value, options).trim() }, 'policy')
}

export const commaList = (text: string) =>
  text
    .split(/[,，]/)
    .map((item) => item.trim())
    .filter(Boolean)
