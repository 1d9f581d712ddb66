; Slot 0 need not keep holding this: it may hold another object of the class, or no object at all.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 2
    aload_0
    bipush 7
    putfield ThisOverwritten/count I
    aload_0
    invokevirtual ThisOverwritten/swapped()V
    aload_0
    astore_1
    ldc2_w 5
    lstore_0
    invokestatic probe/Program/p()V
    lload_0
    invokestatic probe/Program/log(J)V
    return
.end method

.method swapped()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 2
    aload_0
    astore_1
    new ThisOverwritten
    dup
    invokespecial ThisOverwritten/<init>()V
    astore_0
    aload_0
    invokevirtual ThisOverwritten/show()V
    aload_1
    invokevirtual ThisOverwritten/show()V
    aload_0
    invokevirtual ThisOverwritten/show()V
    return
.end method

.method show()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    aload_0
    iconst_3
    istore_0
    invokestatic probe/Program/p()V
    getfield ThisOverwritten/count I
    iload_0
    iadd
    i2l
    invokestatic probe/Program/log(J)V
    return
.end method
