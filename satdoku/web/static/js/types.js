// What the server sends. Its side of each is in satdoku/web/.

/**
 * @typedef {{svg: string, words: Record<string, string>, marks: Flags}} Picture
 * @typedef {Record<string, string[]>} Flags
 * @typedef {{name: string, x: number, y: number}} Place
 * @typedef {{type: string, fields: Record<string, any>, layer?: string}} RuleForm
 * @typedef {{key: string, name: string, cells: string[], form: RuleForm}} Rule
 * @typedef {{kind: string, [detail: string]: unknown}} Change
 * @typedef {{title: string, address: string, picture?: Sighting}} Choice
 * @typedef {{choices: Choice[], notes: string[]}} Offer
 */

/**
 * @typedef {object} Sighting A grid as it was seen in a picture.
 * @property {string} image
 * @property {number[]} givens
 * @property {[number, number]} box
 * @property {number[]} doubtful
 * @property {string[]} unread
 * @property {string[]} beyondGivens
 * @property {string[]} unlessUnique
 */

/**
 * @typedef {object} Board
 * @property {string} address
 * @property {"solve" | "set"} mode
 * @property {string} clues The same for as long as they are.
 * @property {boolean} isFull The solver has filled the grid.
 * @property {string} title
 * @property {string} author
 * @property {string} prose
 * @property {string} shape
 * @property {number[]} values
 * @property {string[]} layers
 * @property {number} width
 * @property {number} height
 * @property {number} side Of a cell, in the picture's units.
 * @property {(Place | null)[][]} rows
 * @property {Picture} picture
 * @property {string[]} warnings
 * @property {string[]} legend
 * @property {string[]} switches
 * @property {Rule[]} rules
 */

/**
 * @typedef {{status: string, headline: string, checks: string, warnings: string[], way: string, vouched?: string}} Verdict
 * @typedef {{text: string, cells: string[], verb: string, change?: Change, address?: string}} Item
 * @typedef {{title: string, text: string, items: Item[], spoils?: boolean}} Advice
 * @typedef {{text: string, title?: string, tone?: string, flags?: Flags, more?: string, chain?: string[], legend?: [string, string | null][], ending?: string, drawn?: number, entry?: [string, number]}} Page
 * @typedef {{pages: Page[], steps?: object[], note?: string}} Lesson
 * @typedef {{title: string, heads: string[], rows: string[][], notes: string[], svg: string}} Table
 * @typedef {{finding: string, warnings: string[], tables: Table[], csv: string, plots: {caption: string, svg: string}[]}} Comparison
 */

/**
 * @typedef {{name: string, kind: string, required: boolean, usual: any, choices: string[], hint: string}} Field
 * @typedef {{type: string, summary: string, readsLayers: boolean, fields: Field[]}} CatalogEntry
 * @typedef {{label: string, type: string, key: string, switch: boolean}} Tool
 * @typedef {{name: string, summary: string, usual: boolean}} Plugin
 */

/**
 * @typedef {object} Menus
 * @property {CatalogEntry[]} catalog
 * @property {{title: string, tools: Tool[]}[]} tools
 * @property {Choice[]} examples
 * @property {string[]} formats
 * @property {string[]} grades
 * @property {string[]} symmetries
 * @property {{title: string, formats: Record<string, string>}[]} exports
 * @property {{encodings: Plugin[], backends: Plugin[], measures: Record<string, string>}} compare
 * @property {number} largestFile
 * @property {number} largestPicture
 */

export {};
