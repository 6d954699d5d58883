import shutil


def add_guide(jar, target):
    shutil.copy(jar, target)
    return target
