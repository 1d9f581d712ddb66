; A store into half of a long kills it, and any copy of it must survive that.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 7
    ldc2_w 5
    invokestatic probe/Program/p(J)J
    dup2
    lstore_1
    lstore 4
    bipush 7
    istore_2
    invokestatic probe/Program/p()V
    lload 4
    invokestatic probe/Program/log(J)V
    iload_2
    i2l
    invokestatic probe/Program/log(J)V
    lload 4
    lload 4
    lstore_1
    ldc2_w 6
    lstore_0
    invokestatic probe/Program/p()V
    invokestatic probe/Program/log(J)V
    lload_0
    invokestatic probe/Program/log(J)V
    return
.end method
