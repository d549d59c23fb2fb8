"""Experiments: a grid of representations × parsers × seeds, its statistics, charts and reports.

    plan, plan_file, data, estimate     what is to be done, on which sentences, and how long it will take
    run, cells, tuning                  doing it; each unit of work leaves one file, so running again resumes
    schedule, pools                     where the units run
    folder, stored, stored_parses       the experiment's folder, written and read
    summary, results, details           from counts to figures, and back to the sentences behind them
    tables, charts, report, export      showing them

`storage`, `entries`, `formats` and `html_page` also serve `core.downstream`. Functions that take `progress=`
loop over a treebank, so the window runs them in other processes. This package imports nothing itself.
"""
