"""What the persona build and the probe build share: cache, progress, writer, judge, intervals and the report."""
