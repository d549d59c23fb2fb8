"""Downstream tasks: do named entities, frames and coreference gain from a representation?

A *study* runs *systems* on tasks. A system is a representation with gold or parsed trees, or no syntax; a
*measure* is one score of a task, such as "elements".

    tasks, study                        what is to be compared
    readers, corpus, annotations        the annotated data, joined to trees
    entities, frames, coreference       the three applications, which get their trees from `syntax`
    run, units, outcomes                running them with an experiment's scheduler, which brings resuming
    in_experiments                      the same, as a stage of an experiment
    stored, summary, results, answers   the study's folder, its figures, and each sentence's answers
    tables, chart, export               showing them; tables may need SciPy, so the window asks its worker

This package imports nothing itself.
"""
