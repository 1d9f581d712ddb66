; Parameter slots are reused for other types, and a long lies across the last of them, where the fiber arrives.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    iconst_1
    iconst_2
    invokestatic ParameterSlots/across(II)V
    ldc2_w 3
    invokestatic ParameterSlots/halves(J)V
    iconst_4
    invokestatic ParameterSlots/unusedBeyond(I)V
    return
.end method

.method static across(II)V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 3
    iload_1
    i2l
    ldc2_w 4294967296
    ladd
    lstore_1
    invokestatic probe/Program/p()V
    lload_1
    invokestatic probe/Program/log(J)V
    iload_0
    ifeq Done
    invokestatic probe/Program/p()V
    lload_1
    invokestatic probe/Program/log(J)V
Done:
    return
.end method

.method static halves(J)V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 2
    lload_0
    l2f
    fstore_1
    ldc "text"
    astore_0
    invokestatic probe/Program/p()V
    aload_0
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    fload_1
    f2d
    invokestatic probe/Program/log(D)V
    return
.end method

; The store is dead, yet it still overwrites the slot after the parameter.
.method static unusedBeyond(I)V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 2
    iload_0
    i2l
    invokestatic probe/Program/log(J)V
    dconst_1
    dstore_0
    invokestatic probe/Program/p()V
    invokestatic probe/Program/p()V
    return
.end method
