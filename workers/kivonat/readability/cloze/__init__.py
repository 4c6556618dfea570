"""Smart Cloze, after Redmiles et al. (EMNLP 2019): a test of how well a text is understood."""
