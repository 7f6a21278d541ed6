"""Go: which life-and-death problems are alike?"""
