; A loop with two entries, values on the stack throughout, and a jump back to the method's first instruction.
.method public execute()V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
    iconst_0
    invokestatic IrreducibleLoop/loop(I)V
    iconst_1
    invokestatic IrreducibleLoop/loop(I)V
    iconst_3
    invokestatic IrreducibleLoop/fromTheTop(I)V
    return
.end method

.method static loop(I)V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 2
    iconst_0
    istore_1
    ldc "under"
    lconst_1
    iload_0
    ifne Second
First:
    ldc2_w 3
    invokestatic probe/Program/p(J)J
    lmul
    iinc 1 1
Second:
    invokestatic probe/Program/p()V
    lconst_1
    ladd
    iload_1
    iconst_3
    if_icmplt First
    invokestatic probe/Program/log(J)V
    invokestatic probe/Program/log(Ljava/lang/Object;)V
    return
.end method

.method static fromTheTop(I)V
    .throws kilim/Pausable
    .limit stack 12
    .limit locals 1
Top:
    invokestatic probe/Program/p()V
    iload_0
    i2l
    invokestatic probe/Program/log(J)V
    iinc 0 -1
    iload_0
    ifgt Top
    return
.end method
