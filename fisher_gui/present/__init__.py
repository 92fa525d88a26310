"""An analysis as sentences, tables, figures, a report and scripts."""
