"""The HTML report and the model cards, made from what the stages wrote."""
