// The shapes of the engine's answers, and of the page's state. Only the type checker reads this file.

/**
 * @typedef {object} Sheet A position and a logic.
 * @property {string} address
 * @property {string} candidates 729 characters, a dot for each that is gone.
 * @property {Rules} rules
 * @property {number[]} filled
 * @property {string[]} notes What a text that was just opened says beside the sheet.
 * @property {number[]} clashes Cells that repeat a digit, or have no candidate.
 * @property {string} title
 * @property {string} author
 * @property {string} source
 * @property {string} truths
 * @property {string | null} links Null if they are worked out.
 * @property {string} expect
 * @property {string[]} sets
 * @property {Virtual[]} virtuals
 * @property {Verdict | null} verdict Null if it is slow, and must be asked for.
 * @property {string | null} picture The sets alone, while there is no verdict.
 */

/**
 * @typedef {object} Rules
 * @property {string} text Empty for the classic rules.
 * @property {number} rim How far the picture reaches past the usual board.
 * @property {[string, boolean][]} switches
 * @property {(number | null)[]} regions By cell.
 * @property {Rule[]} items
 */

/** @typedef {{name: string, text: string, rule: string, value: string, cells: number[]}} Rule */
/** @typedef {{rule: string, value: string, cells: number[], replaces: Rule | null}} RuleDraft */
/** @typedef {{name: string, text: string, members: number[], at_most: number | null, reason: string}} Virtual */

/**
 * @typedef {object} Verdict
 * @property {0 | 1 | 2 | null} solutions Null if the time ran out.
 * @property {number} truths
 * @property {number} links
 * @property {number | null} raw_rank
 * @property {string | null} permutations
 * @property {number} eliminations
 * @property {number} placements
 * @property {boolean} holds
 * @property {number[]} triplets
 * @property {string[]} sets
 * @property {string} links_text
 * @property {string} conclusion
 * @property {string} details
 * @property {string} picture
 */

/**
 * @typedef {object} Listed A logic of a search, or a step of a path.
 * @property {string} address
 * @property {string} heading
 * @property {number} size
 * @property {string} truths
 * @property {string} conclusions
 * @property {number[]} eliminated
 */

/** @typedef {{candidate: number, logic: number | null, at_least: number, is_true: boolean}} Target */
/** @typedef {{heading: string, case: [number, number] | null, paragraphs: string[], marks: object}} Step */
/** @typedef {{text: string, picture: string}} Assumed */
/** @typedef {{remarks: string[], hints: string[], next: number | null, picture: string}} Hint */
/** @typedef {{field: string | null, message: string, span: [number, number] | null}} Fault */

/**
 * @typedef {object} JobEvent One of these keys is present.
 * @property {{id: number, address: string, candidates: string}} [started]
 * @property {{settled: number, targets: number}} [progress]
 * @property {Listed} [found]
 * @property {{logics?: Listed[], steps?: Listed[], targets?: Target[], summary: string}} [done]
 * @property {Fault} [failed]
 */

/**
 * @typedef {object} Example
 * @property {string} name
 * @property {string} topic
 * @property {string | null} title
 * @property {string | null} shows
 * @property {string | null} author
 * @property {boolean} constructed
 */

/**
 * @typedef {object} Start
 * @property {number} side
 * @property {number} pitch
 * @property {[number, number][]} centres
 * @property {[string, string][]} light_legend
 * @property {[string, string][]} dark_legend
 * @property {Example[]} examples
 * @property {string[][]} rule_kinds
 * @property {string} style
 * @property {number} request_limit In bytes.
 */

/** @typedef {{kind: string} & Record<string, unknown>} Ask An edit. */
/** @typedef {{number?: string, remark?: string}} Label What a list adds to a row. */
/** @typedef {"search" | "path"} JobName */
/** @typedef {"truths" | "links" | "expect" | "title" | "author" | "source"} FieldName */

/**
 * @typedef {object} Draft What was typed in one of the logic's fields.
 * @property {string} text
 * @property {boolean} [isUnsent]
 * @property {string} [fault]
 * @property {string | null} [applied] What the sheet made of it.
 */

/**
 * @typedef {object} VirtualDraft The form for a virtual set.
 * @property {string} members
 * @property {string} because
 * @property {string} grounds
 * @property {string} at_most
 * @property {string | null} replaces The key of the set that is being changed.
 */

/**
 * @typedef {object} Entry A step of Undo.
 * @property {string} address
 * @property {string[]} notes
 * @property {string} puzzle The candidates and rules with which its puzzle was opened.
 * @property {{job: JobName, address: string} | null} trial Set if it is a job's sheet, and not the user's own.
 * @property {Partial<Record<FieldName, Draft>>} fields
 * @property {VirtualDraft} virtual
 */

/**
 * @typedef {object} Job A search or a path.
 * @property {string} puzzle
 * @property {string} candidates Of the position that it started from.
 * @property {number | null} id Null once it has ended.
 * @property {boolean} isStopping
 * @property {{settled: number, targets: number} | null} progress
 * @property {Listed[]} logics
 * @property {Target[] | null} targets
 * @property {string} summary
 * @property {string | null} last The address of the row that was shown last.
 */

/**
 * @typedef {object} View What has been asked about the sheet on show.
 * @property {(Hint & {level: number}) | null} hint
 * @property {{steps: Step[], lack: string} | null} explanation With what to say if it has no steps.
 * @property {number} step
 * @property {Record<number, number>} assumed For a triplet, 1 if it is occupied and 2 if it is not.
 * @property {{picture: string, step?: Step, text?: string} | null} passage A step, or what an assumption leaves.
 * @property {{text: string, note: string, isCopied: boolean, isLink: boolean} | null} shared
 */

/**
 * @typedef {object} State
 * @property {Start} start
 * @property {Entry[]} trail
 * @property {number} at The index of the entry on show.
 * @property {Sheet} sheet
 * @property {Verdict | null} verdict
 * @property {boolean} isWaiting Whether the verdict is overdue.
 * @property {View} view
 * @property {Record<JobName, Job | null>} jobs
 * @property {string} tab
 * @property {string} tool
 * @property {string} kind The kind of set that the Truth and Link tools choose.
 * @property {RuleDraft} draft The form of the Rules panel.
 * @property {string} manner The route that explains.
 * @property {boolean} marksAllFalse
 * @property {number} cursor
 * @property {number | null} hover
 * @property {boolean} isDark
 */

export {};
